"""The exact values: the facts as equations on the joint table, solved. No law of probability is applied."""
