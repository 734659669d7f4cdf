print("3".ljust(1 << 20))
