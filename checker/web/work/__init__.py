"""The queue, and the workers that empty it.

The queue is the table `Job`. A job is stored in the same transaction as the thing that it is
about, so nothing that the server has acknowledged can be forgotten.

A worker claims the first job in order of priority and turn, which gives it a lease of some
seconds. It renews the lease while it works. If the worker dies, the lease runs out and another
worker claims the job. The worker deletes the job in the transaction that stores the outcome, so if
two workers do the same job, only the first one's outcome is stored.

Trials are short, so they go first: a slot that is judging a submission runs waiting trials between
two of its cases. First go the early ones, which give a submission in a long queue a result on the
samples, and an ordinary trial makes way for those too. A slow program's early trial runs only its
first sample. The others follow as an ordinary trial, unless trials already crowd the slots.

Packages are verified by one more thread, and never hold a slot.

Redis is optional. Its messages only wake idle workers, who then ask the database what to do.

To add a kind of job, name it in `Job.Kind`, write a module with `run` and `give_up`, and list the
module in `worker.HANDLERS`.
"""
