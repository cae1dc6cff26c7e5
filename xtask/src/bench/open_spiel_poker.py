"""Prints the iterations and seconds that OpenSpiel's C++ CFR+ takes to reach an exploitability. Checking it is not timed."""

import sys
import time

import pyspiel

game, target = pyspiel.load_game(f"{sys.argv[1]}_poker"), float(sys.argv[2])
began = time.perf_counter()
solver = pyspiel.CFRPlusSolver(game)
iterations, seconds = 0, time.perf_counter() - began
while iterations % 5 or pyspiel.exploitability(game, solver.average_policy()) > target:
    began = time.perf_counter()
    solver.evaluate_and_update_policy()
    iterations, seconds = iterations + 1, seconds + time.perf_counter() - began
print([iterations, seconds])
