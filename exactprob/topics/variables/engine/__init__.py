"""The algebra and calculus that derivations rest on. Its values are sympy expressions."""
