import numpy

print(numpy.loadtxt(open(0), dtype=int).sum())
