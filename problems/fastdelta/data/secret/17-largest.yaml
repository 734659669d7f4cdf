hint: >-
  If time ran out here, see that a move does not cost a pass over the whole map. Only the terms with
  the moved label change, and only its neighbours take part in them.
