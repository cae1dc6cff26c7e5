"""Prints OpenSpiel's playouts or simulations a second. Each batch runs wholly in C++."""

import sys
import time

import pyspiel

name, task, batch = sys.argv[1], sys.argv[2], int(sys.argv[3])
game = pyspiel.load_game(name)
# A search of one simulation does nothing but evaluate the root, with as many playouts as asked.
playouts, simulations = (batch, 1) if task == "playouts" else (1, batch)
done, seed, began = 0, 0, time.perf_counter()
while time.perf_counter() - began < 1:
    seed += 1
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, seed)
    # Like ours, it proves wins and losses as it goes.
    bot = pyspiel.MCTSBot(game, evaluator, 1.2, simulations, 1000, True, seed, False)
    done += playouts * bot.mcts_search(game.new_initial_state()).explore_count
print(done / (time.perf_counter() - began))
