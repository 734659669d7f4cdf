summary:
  en: Rearrange a keyboard's letters so that War and Peace is easier to type.
  ru: Переставьте буквы на клавиатуре так, чтобы «Войну и мир» было легче набирать.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
search: search.go
cases:
  secret/01-war-and-peace: [russian, novel, 32]
  secret/02-latin: [grid, latin, 26]
  secret/03-six-letters: [russian, novel, 6]
  secret/04-one-hand: [one-hand, novel, 24]
  secret/05-two-thumbs: [thumbs, novel, 32]
  secret/06-five-fingers: [five-fingers, kazakh, 36]
  secret/07-only-pairs: [flat, kazakh, 42]
  secret/08-syllables: [ten-fingers, syllables, 40]
  secret/09-scrambled-keys: [scrambled, symbols, 44]
  secret/10-largest: [grid, symbols, 64, 10000000]
  secret/11-four-fingers: [four-fingers, syllables, 40]
  secret/12-short-text: [grid, kazakh, 33, 2000]
open: [secret/01-war-and-peace, secret/03-six-letters, secret/04-one-hand, secret/05-two-thumbs]
score:
  rule: log
  knee: 0.008
  levels:
    - name: {en: one plain descent, ru: один простой спуск}
      score: 39
      submission: accepted/descent.go
    - name: {en: the article's annealing, ru: отжиг из статьи}
      score: 53
      submission: accepted/annealing.go
    - name: {en: the reference solution, ru: эталонное решение}
      score: 85
      submission: accepted/reference.go
stress:
  - [scrambled, latin, 2, 20]
  - [one-hand, latin, 4, 50]
  - [grid, syllables, 8, 100]
  - [scrambled, kazakh, 8, 100]
  - [grid, symbols, 40]
time_advice:
  en: take fewer steps or make each cheaper, since a case that times out earns nothing. A swap changes only the pairs with one of its two letters, so it can be priced in k steps, not k².
  ru: делайте меньше шагов или удешевите каждый, ведь тест с превышением времени баллов не даёт. Обмен меняет лишь пары с одной из двух его букв, так что на его оценку нужно k действий, а не k².
hints:
  wrong_answer/letter_numbers.py:
    en: the output has the letters' numbers. Print the letters themselves, as the input spells them.
    ru: выведены номера букв. Выводите сами буквы, как они записаны во входных данных.
  wrong_answer/no_spaces.py:
    en: the letters are printed as one word. Put a space or a line break between them.
    ru: буквы выведены одним словом. Разделите их пробелами или переводами строк.
