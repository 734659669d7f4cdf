print(len([0] * (1 << 62)))
