import numpy

print(numpy.ones((4000, 4000)).sum())
