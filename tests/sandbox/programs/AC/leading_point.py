# answer: 0.5
print(".5")
