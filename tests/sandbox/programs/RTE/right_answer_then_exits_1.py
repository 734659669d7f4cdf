# says: status 1
print(3)
raise SystemExit(1)
