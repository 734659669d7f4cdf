# validator: raise SystemExit(1)
print(3)
