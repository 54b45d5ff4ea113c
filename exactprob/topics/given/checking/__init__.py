"""The second route. It reads the facts afresh, and solves them by an LU decomposition.

Where signs matter it lets the simplex method propose a table or a certificate, and believes neither unchecked.
"""
