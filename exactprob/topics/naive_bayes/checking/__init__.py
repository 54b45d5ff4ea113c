"""The parts of the second route. They share no arithmetic with `fitting` or `predicting`."""
