generator: pair.py
cases:
  secret/3: []
hints:
  wrong_answer/product.py:
    en: the numbers are multiplied. Add them.
    ru: числа перемножены. Сложите их.
time_advice:
  en: add once.
  ru: сложите один раз.
