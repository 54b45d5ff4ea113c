"""Support vector machines: solved exactly, and certified by their KKT conditions."""
