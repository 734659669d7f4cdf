"""The articles' experiments. Each is a module with `Settings` and `run(settings, cores)`."""

from sokol_i18n import N_

SUMMARIES = {
    "labels": N_("Annealing against descent with restarts on the Almaty map."),
    "keyboard": N_("Annealing against descent with restarts on a keyboard for War and Peace."),
    "boltzmann": N_("Boltzmann's distribution on 720 layouts against a walk from the trap."),
    "escape": N_("The time to leave the trap against Arrhenius's e^(d/T)."),
    "cooling": N_("Geometric cooling against Hajek's logarithmic schedule, on 720 layouts."),
    "hastings": N_("The bias from unequal numbers of neighbours, and Hastings's repair."),
    "racing": N_("Four searches for the racing line on Sokol, at equal numbers of evaluations."),
    "schema": N_("Holland's bound against a schema's count in many next generations."),
    "royalroad": N_("The genetic algorithm against hill climbing, and hitch-hiking."),
}
