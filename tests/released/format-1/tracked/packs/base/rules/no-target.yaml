id: no-target
when: {trigger: make does not know the target, command: make, output: No rule to make target}
do: {directive: List the targets before you guess another., run: make help}
