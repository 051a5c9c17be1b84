"""The arithmetic behind the approximations of EMD, whose records are in `families`."""
