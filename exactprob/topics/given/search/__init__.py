"""The search for an explanation: the chain of laws that a teacher would write down."""
