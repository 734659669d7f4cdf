# says: nan
print(float("nan"))
