"""No loops: with the distance s along the line, a pass is a running minimum of v² − 2·a·s."""

import sys

import numpy as np

data = np.array(sys.stdin.read().split(), dtype=float)
n = int(data[0])
a_lat, a_acc, a_brake, v_max = data[1:5]
p = data[5::2] + 1j * data[6::2]

ahead = np.roll(p, -1) - p
behind = np.roll(ahead, 1)
d = np.abs(ahead)
curvature = 2 * np.abs((behind.conj() * ahead).imag) / np.abs(behind * ahead * (behind + ahead))
u = a_lat / np.maximum(curvature, a_lat / v_max**2)

# The middle lap of three has a whole lap behind it and a whole lap ahead.
u = np.tile(u, 3)
s = np.cumsum(np.tile(np.roll(d, 1), 3))
u = np.minimum.accumulate(u - 2 * a_acc * s) + 2 * a_acc * s
u = np.minimum.accumulate((u + 2 * a_brake * s)[::-1])[::-1] - 2 * a_brake * s
v = np.sqrt(u[n : 2 * n])

print(np.sum(2 * d / (v + np.roll(v, -1))))
