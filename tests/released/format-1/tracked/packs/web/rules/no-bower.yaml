id: no-bower
when: {trigger: bower is about to run, command: bower}
do: {directive: This stack uses npm., instead: "npm {args}", guard: deny, policy: true}
examples: {fires: [{command: bower install}]}
