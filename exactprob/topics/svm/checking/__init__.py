"""The second route for a machine. It solves nothing, and tests the optimum that the solver proposes."""
