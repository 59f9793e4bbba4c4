import numpy as np

from explorer.construction.targets import APPROXIMATION_TARGETS, rms

target = "smooth"
knots = [[-1, 0], [1, 0]]

goal, (xs, ys) = APPROXIMATION_TARGETS[target], np.transpose(knots)
print("error:", rms(np.interp(goal.x, xs, ys) - goal.y))
