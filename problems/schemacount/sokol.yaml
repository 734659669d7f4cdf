summary:
  en: Compute Holland's lower bound on a schema's count in the next generation.
  ru: Вычислите нижнюю оценку Холланда для числа представителей схемы в следующем поколении.
parity: [accepted/reference.py, accepted/reference.go]
generator: generate.py
cases:
  secret/01-smallest: [1, 2, 1, small]
  secret/02-length-two: [6, 2, 10, small, --edges]
  secret/03-one-max: [40, 20, 60, ones, --orders, 0, 6, --edges]
  secret/04-few-matches: [5, 16, 60, small]
  secret/05-selection-only: [50, 12, 40, small, --chances, 0, 0]
  secret/06-certain-crossover: [50, 12, 40, wide, --chances, 1, 0, --edges]
  secret/07-certain-mutation: [50, 12, 40, small, --chances, "0.5", 1, --orders, 0, 2, --edges]
  secret/08-heavy-mutation: [60, 24, 60, ones, --chances, "0.7", "0.25", --orders, 2, 9]
  secret/09-rare-mutation: [60, 48, 60, wide, --chances, "0.123456789", "0.000001234", --noise, "0.02"]
  secret/10-mostly-zero-fitness: [100, 10, 80, sparse]
  secret/11-clones: [200, 30, 60, small, --founders, 1, --noise, 0]
  secret/12-large-fitness: [300, 16, 80, large, --orders, 0, 5]
  secret/13-length-33: [100, 33, 80, small, --noise, "0.05", --edges]
  secret/14-length-63: [100, 63, 80, ones, --noise, "0.02", --edges]
  secret/15-length-64: [100, 64, 80, ones, --noise, "0.02", --founders, 12, --edges]
  secret/16-many-strings: [2000, 64, 100, large, --orders, 0, 8, --edges]
  secret/17-many-schemas: [100, 40, 2000, wide, --noise, "0.03"]
  secret/18-largest: [2000, 64, 2000, large, --orders, 48, 64, --founders, 500, --noise, "0.005", --edges]
# It must be passed, but it is so small that its answer can be guessed, whatever the salt.
unscored: [secret/01-smallest]
stress:
  - [1, 2, 1, small]
  - [2, 4, 2, small]
  - [4, 6, 4, small]
  - [4, 4, 2, large]
  - [3, 64, 3, small, --orders, 1, 3]
  - [6, 64, 10, small, --edges]
  - [4, 8, 10, sparse, --chances, 1, 1, --edges]
  - [100, 64, 100, wide, --noise, "0.02"]
time_advice:
  en: there are up to 4,000,000 pairs of a string and a schema, so do not compare them character by character. Keep both as integers, and one AND with a mask tests a pair.
  ru: пар из строки и схемы до 4 000 000, поэтому не сравнивайте их посимвольно. Храните их как целые числа, и пару проверит одно побитовое И с маской.
hints:
  wrong_answer/delta_off_by_one.py:
    en: δ is one too large. It counts the gaps between the outermost fixed positions, so 1**0 has δ = 3.
    ru: δ на единицу больше, чем нужно. Это число промежутков между крайними фиксированными позициями, у 1**0 оно равно 3.
  wrong_answer/delta_as_span.py:
    en: δ is one too large. It counts the gaps between the outermost fixed positions, so 1**0 has δ = 3.
    ru: δ на единицу больше, чем нужно. Это число промежутков между крайними фиксированными позициями, у 1**0 оно равно 3.
  wrong_answer/l_cuts.py:
    en: δ is divided by l. A string of l bits has only l − 1 places to cut.
    ru: δ делится на l, а в строке из l битов всего l − 1 мест для разреза.
  wrong_answer/linear_mutation.py:
    en: 1 − o·p_m only approximates the chance of surviving mutation. Use (1 − p_m)^o.
    ru: 1 − o·p_m — лишь приближение вероятности пережить мутацию. Нужно (1 − p_m)^o.
  wrong_answer/int32_sums.go:
    en: a sum of fitness overflows 32 bits. It can reach 2·10¹².
    ru: сумма приспособленностей не помещается в 32 бита. Она доходит до 2·10¹².
  wrong_answer/signed_mask.go:
    en: a 64-bit string that starts with 1 does not fit a signed integer. Use an unsigned one.
    ru: 64-битная строка с единицей в начале не помещается в знаковое целое. Возьмите беззнаковое.
  wrong_answer/no_match_nan.go: &no_match
    en: when no string matches, f(H) divides by m = 0. The bound is then 0.
    ru: если ни одна строка не подходит, f(H) требует деления на m = 0. Оценка тогда равна 0.
  run_time_error/no_match_division.py: *no_match
