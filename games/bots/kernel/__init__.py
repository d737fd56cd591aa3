"""The roll-out kernel: plays 64 imagined deals at once, one in each byte of a vector.

Read it in this order: `lanes` (the vector type), `board` (the rules), `policy` (how imagined
players choose), `worlds` (what they may hold), `rollouts` (the loops), `cache` (compiling).
Importing any of them imports Numba.
"""
