# Shells, their built-in commands, and programs that run another command.
bash:
  also: [sh, zsh, dash, ksh, ash]
  kind: shell
  takes_a_value: [-o -O]
  dry_run: [-n]
  looks: [-n]
  words: -c -l -e -u -x -i -s
  tests:
    looks: [bash -lc 'ls | wc -l', bash -n run.sh]
    acts: [bash run.sh, bash -c 'ls' > list, 'bash -c "$STEP"', sh -c 'rm a']
fish: {kind: interpreter, takes_a_script: true}
pwsh: {also: [powershell], kind: interpreter, one_dash: true}
iex: {kind: interpreter}
cd: {silent: true, sets_scene: true, looks: true, takes_files: true}
pushd: {also: [popd, export, unset], silent: true, sets_scene: true, looks: true}
set: {silent: true, sets_scene: true, idle: true, looks: true, words: -e -u -x -o -a pipefail}
declare: {also: [typeset, readonly, shopt, setopt, ulimit], sets_scene: true, looks: true}
alias: {also: [eval, deactivate], sets_scene: true}
source: {also: [.], sets_scene: true, reads: true}
umask:
  sets_scene: true
  risks: {opens-access: [~0+]}
  tests: {opens-access: [umask 0], none: [umask 022]}
"true": {also: [":", sleep, exit], silent: true, idle: true, looks: true}
"false": {also: [wait, read, shift], silent: true, looks: true}
pwd: {silent: true, idle: true, steady: true, looks: true}
test: {also: ["["], silent: true, answers: true, looks: true}
echo: {decodes: &escapes ['... ~.*\\x.*'], shows: true, idle: true, steady: true, looks: true, words: -n -e}
printf: {decodes: *escapes, shows: true, idle: true, steady: true, looks: true}
date: {idle: true, looks: ["!-s|--set"]}
whoami: {idle: true, steady: true, looks: true}
dirname: {also: [basename, realpath, id, nproc, uname], steady: true, looks: true}
which: {steady: true, answers: true, looks: true, names_programs: true, words: -a}
type: {also: [whereis, hash], looks: true, names_programs: true}
history: {shows: true}
man: {shows: true, looks: true}

sudo:
  wraps: {unless: [-l]}
  takes_a_value: [-u -g -C -D -h -p -R -T -U --user --group --chdir --host --prompt]
  words: -E -n -H
doas: {wraps: {}, takes_a_value: [-u -C]}
env:
  wraps: {}
  takes_a_value: [-u -C --unset --chdir]
  takes_a_script: true
  looks: ["$ !-S|--split-string"]
  tests: {looks: [env | sort, env LC_ALL=C sort a], acts: [env -S 'rm a', env GIT_EXTERNAL_DIFF=./x git diff]}
timeout: {wraps: {operands: 1}, takes_a_value: [-s -k --signal --kill-after]}
time: {wraps: {}, writes_to: [-o, --output], takes_a_value: [-f -o --format --output]}
nice: {wraps: {}, takes_a_value: [-n --adjustment]}
ionice: {wraps: {}, takes_a_value: [-c -n --class --classdata]}
nohup: {also: [setsid, builtin], wraps: {}}
stdbuf: {wraps: {}, takes_a_value: [-i -o -e]}
command: {wraps: {unless: [-v, -V]}, looks: [-v|-V], answers: [-v], names_programs: true}
exec: {wraps: {}, takes_a_value: [-a]}
xargs:
  wraps: {}
  takes_a_value: [-a -d -E -I -L -n -P -s --arg-file --delimiter --max-args --max-procs]
  words: -0 -r
  tests: {looks: [git ls-files | xargs wc -l], acts: [ls | xargs rm, ls | xargs sort]}
su: {also: [runuser, sg, watch, trap, flock, script, parallel, screen, tmux, nix-shell, concurrently, hyperfine, entr], takes_a_script: true}
