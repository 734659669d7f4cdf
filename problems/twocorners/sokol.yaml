summary:
  en: Give each label one of its two places so that none overlap, or say that it cannot be done.
  ru: Выберите для каждой подписи одно из двух мест без наложений или скажите, что это невозможно.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
cases:
  secret/01-almaty: [almaty, 174, 0]
  secret/02-almaty-all: [almaty-all, 174, 0]
  secret/03-one-label: [planted, 1, 0]
  secret/04-handful: [planted, 8, 8]
  secret/05-tight: [planted, 30, 22]
  secret/06-crowded: [either, 14, 9]
  secret/07-four-on-a-point: [planted, 4, 0]
  secret/08-dominoes: [dominoes, 12, 0]
  secret/09-town: [planted, 120, 50]
  secret/10-sparse: [random, 200, 400]
  secret/11-one-knot: [either, 500, 260]
  secret/12-widest: [planted, 300, 200, --scale, 50]
  secret/13-one-point: [random, 500, 0]
  secret/14-long-dominoes: [dominoes, 500, 0]
  secret/15-largest: [planted, 500, 100]
open: [secret/01-almaty, secret/02-almaty-all]
# These must be passed, but their answers can be guessed, whatever the salt.
unscored: [secret/03-one-label, secret/07-four-on-a-point, secret/13-one-point]
stress:
  - [random, 2, 3]
  - [planted, 3, 3]
  - [planted, 6, 6]
  - [dominoes, 4, 0]
  - [planted, 12, 12]
  - [random, 12, 20]
  - [planted, 19, 16]
  - [planted, 100, 45]
time_advice:
  en: find the overlapping pairs once, and follow what each choice forces. Trying every combination of corners takes up to 2ⁿ steps.
  ru: найдите пересекающиеся пары один раз и прослеживайте, что вынуждает каждый выбор. Перебор всех сочетаний углов занимает до 2ⁿ шагов.
hints:
  wrong_answer/greedy.py:
    en: each label takes the first corner that is free so far. A choice forces others, and may have to be taken back.
    ru: каждая подпись занимает первый свободный угол. Но выбор влечёт другие, и его иногда нужно отменить.
  wrong_answer/no_undo.py:
    en: a choice that failed leaves behind the labels that it forced. Free them before you try the other corner.
    ru: после неудачного выбора остаются подписи, которые он повлёк. Снимите их, прежде чем пробовать другой угол.
  wrong_answer/choice_numbers.py:
    en: 0 or 1 is printed for the first or second choice. Print the corner itself, a or b.
    ru: выводится 0 или 1 — номер варианта. Выведите сам угол, a или b.
