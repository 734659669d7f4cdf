print("3.")
