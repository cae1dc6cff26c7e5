// What a player keeps between games, in the engine's own stored forms.

import { describePurse, games, hasLearned, learningCurve, tallies } from "./engine.js";
import { Stored } from "./stored.js";

export const statistics = new Stored("statistics", (json) => tallies(json, ""));
export const purse = new Stored("purse", (json) => describePurse(json, games[0].info.id));
export const progress = new Stored("puzzles", (json) => hasLearned(json, ""));
export const memory = new Stored("memory", (json) => learningCurve(json));
