# Programs that show, search, copy and change files.
cat: {shows: true, looks: true, reads: true, takes_files: true, words: -n -A -v -e -t}
head:
  also: [tail]
  shows: true
  looks: true
  reads: true
  takes_files: true
  takes_a_value: [-n -c]
  tests: {reads: {head -n 5 a.txt: [a.txt]}}
more: {also: [bat, nl, tac, strings, od, column], shows: true, looks: true, reads: true}
less: {shows: true, looks: ["!-o|-O|--log-file"], reads: true}
xxd: {shows: true, looks: ["$", "* $"], reads: true, decodes: [-r]}
uniq: {shows: true, looks: ["$", "* $"], reads: true, words: -c -d -u}
cut: {shows: true, looks: true, reads: true, takes_a_value: [-b -c -f -d]}
tr: {shows: true, looks: true, decodes: true}
wc: {shows: true, looks: true, takes_files: true, words: -l -c -w}
ls: {shows: true, looks: true, takes_files: true, lists_files: true, words: -l -a -h -t -r -R -d -1}
tree: {shows: true, looks: ["!-o"]}
diff: {shows: true, looks: true, reads: true, answers: true, words: -u -r -q}
cmp: {looks: true, answers: true}
hexdump: {also: [paste, comm, join, fold, expand], looks: true, reads: true}
base64: {also: [base32, basenc], looks: ["!-o|--output"], reads: true, decodes: [-d|-D|--decode]}
rev: {looks: true, decodes: true}
zcat: {looks: true, reads: true, decodes: true}
gunzip: {decodes: true, changes: ["!-c|-l|-t"]}
file: {also: [stat, readlink], looks: true, names_programs: true}
du: {also: [df, md5, md5sum, shasum, sha1sum, sha256sum, cksum, seq], looks: true}
sort:
  shows: true
  reads: true
  abbreviates: true
  takes_a_value: [-k -t -o --output]
  looks: ["!-o|--output|--compress-program"]
  writes_to: [-o, --output]
  words: -u -n -r -h
  tests: {looks: [sort -rn a], acts: [sort -uo a a, sort --out=a a], changes: {sort -o b a: [b]}}
grep:
  also: [egrep, fgrep]
  shows: true
  looks: true
  reads: true
  answers: true
  takes_files: true
  lists_files: true
  takes_a_value: [-A -B -C -m -e -f --regexp --file --include --exclude --exclude-dir]
  script_options: [-e, -f, --regexp, --file]
  words: -r -R -n -i -l -c -v -w -o -E -F -P -h -H
  tests: {reads: {grep -A 3 key .env: [.env], grep -e key .env: [.env]}, looks: ['grep -rn "$NAME" src 2>/dev/null']}
rg:
  also: [ag, ack]
  shows: true
  looks: ["!--pre|--pager"]
  reads: true
  answers: true
  takes_files: true
  lists_files: true
  takes_a_value: [-A -B -C -m -e -g -t -T --regexp --glob --type]
  script_options: [-e, --regexp, --files]
  words: -n -i -l -c -w -o -F -U -S --hidden --no-ignore --pcre2
sed:
  shows: true
  takes_files: true
  abbreviates: true
  takes_a_value: [-e -f --expression --file]
  script_options: [-e, -f, --expression, --file]
  kind: {editor: [-i|--in-place]}
  reads: ["!-i|--in-place"]
  changes: [-i|--in-place]
  replaces: ["-i|--in-place ... d|1,$d"]
  # A script can write a file or run a command, so only those that plainly print or substitute count.
  looks: ['~([\d\s,$;+=pdq]|/[^/\\]*+(\\.[^/\\]*+)*+/|s([/|#])((?!\3)[^\\]|\\.)*+\3((?!\3)[^\\]|\\.)*+\3[gpI\d]*+)*+ !-i|--in-place|-e|--expression|-f|--file']
  words: -n -E -r
  tests:
    looks: ["sed -n '1,20p;40,$p' a", "sed 's/a/b/g' a", "sed -n '/^def /,/^$/p' a"]
    acts: [sed -i s/a/b/ a, "sed -n 'w b' a", "sed 's/a/b/w b' a", sed -f edit.sed a, sed $HOW a, sed -ni.bak 1p a]
    editor: [sed -Ei s/a/b/ a]
    changes: {"sed -i '' s/a/b/ a b": [a, b], sed --in-pl -e s/a/b/ a: [a], sed s/a/b/ a: []}
awk:
  also: [gawk]
  shows: true
  takes_a_value: [-F -v -i -f]
  script_options: [-f]
  kind: {editor: [-i=inplace]}
  reads: ["!-i=inplace"]
  changes: [-i=inplace]
  looks: ['~(?!.*(system|@|>(?!=)|(?<!\|)\|(?!\|))).* !-i|-f|-l|-E|-e|--*']
  tests:
    looks: ["awk -F: 'NR>=3 || /a/ {print $1}' a"]
    acts: ["awk '{print > \"b\"}' a", "awk 'BEGIN{system(\"x\")}'", "awk -i inplace 1 a"]
jq: {shows: true, looks: true, reads: true, script_options: [-f], words: -r -c -e -n -s --arg}
yq: {shows: true, looks: ["!-i|--inplace|--in-place|-s|--split-exp"], reads: ["!-i"], changes: [-i], kind: {editor: [-i]}, script_options: [--from-file]}
find:
  shows: true
  takes_files: true
  lists_files: true
  one_dash: true
  encloses: [-exec, -execdir, -ok, -okdir]
  runs_a_command: [-exec, -execdir]
  looks: ["!-delete|-exec|-execdir|-ok|-okdir|-fls|-fprint*"]
  risks:
    recursive-delete:
      - -delete
      - -exec|-execdir|-ok|-okdir=~(\w*sh\s-c\s(.*\s)?)?(\S*/)?(rm|unlink)\b.*
  words: -name -iname -path -type -maxdepth -mindepth -not -o -print -print0 -prune -newer -mtime -size -empty f d
  tests:
    recursive-delete: [find . -name a -delete, "find . -execdir /bin/rm {} +"]
    none: ['find . -exec grep -e -delete {} \;']
    looks: [find . -name '*.py' -not -path './.venv/*']
    acts: [find . -fprintf list %p, "find . -exec touch {} +"]
    changes: {find src -name '*.py' -delete: [src/*.py]}
fd:
  also: [fdfind]
  shows: true
  lists_files: true
  looks: ["!-x|-X|--exec|--exec-batch"]
  risks: {recursive-delete: [-x|-X|--exec|--exec-batch ... rm]}
  tests: {recursive-delete: [fd -e py -x rm], none: [fd rm]}

tee: {shows: true, changes: true, replaces: ["!-a|--append"], looks: ["$", "/dev/null|/dev/stderr $"]}
rm:
  takes_files: true
  abbreviates: true
  late_options_are_files: true
  changes: true
  replaces: true
  risks:
    recursive-delete: [-r|-R|--recursive, '... ~(.*/)?\.?\*(\.\*)?']
    discards-work: ['... ~(.*/)?\.git(/(index|HEAD|config|objects/.*|refs/.*(?<!\.lock)))?']
    skips-tls: ["... *.ssh/known_hosts"]
    skips-checks: &of-hooks [['...', &hook '~.*(\.git/hooks|\.husky|\.pre-commit-config\.ya?ml|\.github/workflows)\b.*']]
  synonyms: [-r -R --recursive, -f --force]
  tests:
    recursive-delete: [rm -R a, rm --rec a, rm a/*, rm -rf a --dry-run]
    discards-work: [rm .git/HEAD, rm ../tree/.git]
    skips-checks: [rm .husky/pre-commit]
    none: [rm .git/index.lock]
    changes: {rm -f a b: [a, b]}
unlink:
  changes: true
  replaces: true
  risks: {skips-checks: *of-hooks}
  tests: {skips-checks: [unlink .husky/pre-push]}
rmdir: {words: -p}
rimraf:
  also: [del-cli, trash-cli]
  changes: true
  replaces: true
  risks: {recursive-delete: [""]}
  tests: {recursive-delete: [npx rimraf src]}
shred:
  changes: true
  replaces: true
  takes_a_value: [-n -s]
  risks: {destroys-data: [""]}
  tests: {destroys-data: [shred -u a], none: [shred --version]}
truncate:
  changes: true
  replaces: true
  takes_a_value: [-s -r --size --reference]
  risks: {discards-work: [-s|--size=0]}
  tests: {discards-work: [truncate -s0 a], changes: {truncate -s 1M a: [a]}}
touch: {changes: true, takes_files: true, names_programs: true}
mkdir:
  takes_files: true
  names_programs: true
  takes_a_value: [-m --mode]
  repeatable: [-p]
  risks: {opens-access: &wide-open ['-m|--mode=~[01]?777|0?666|a[+=]rwx']}
  tests: {opens-access: [mkdir -pm 777 a], none: [mkdir -m 700 a]}
cp:
  takes_files: true
  copies: true
  takes_a_value: [-t --target-directory]
  replaces: ["!-n|--no-clobber|-i|-b|--backup"]
  risks: {discards-work: [/dev/null]}
  words: -r -R -a -p
  tests:
    discards-work: [cp /dev/null a]
    changes: {cp new.py app.py: [app.py, app.py/new.py], cp -t lib a: [lib, lib/a]}
    reads: {cp a b c: [a, b]}
mv:
  takes_files: true
  moves: true
  takes_a_value: [-t --target-directory]
  replaces: ["!-n|--no-clobber|-i|-b|--backup"]
  risks:
    discards-work: ["... /dev/null $"]
    skips-checks: [['...', *hook, '*']]
  tests: {discards-work: [mv a /dev/null], skips-checks: [mv .husky off], none: [mv a .husky], changes: {mv a b: [a, b, b/a]}}
ln: {copies: true, replaces: [-f|--force], words: -s -n}
install:
  copies: true
  replaces: true
  takes_a_value: [-m -o -g -t --mode]
  risks: {opens-access: *wide-open}
  tests: {opens-access: [install -m 0777 a b]}
rsync:
  copies: true
  uploads: ['* ... ~[\w.@-]+:.* $']
  takes_a_value: [-e --rsh --exclude --include --filter --exclude-from]
  dry_run: [-n]
  risks: {recursive-delete: [--del|--delete|--delete-*]}
  words: -a -z -r -P
  tests: {recursive-delete: [rsync -a --delete-after a/ b/], none: [rsync -an --delete a/ b/]}
dd:
  late_options_are_files: true
  reads_from: [if=]
  writes_to: [of=]
  replaces: true
  risks: {destroys-data: ['... ~of=/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk).*', '... ~if=/dev/(zero|u?random|null) of=* !count=*']}
  tests: {destroys-data: [dd if=a.img of=/dev/sdb, dd if=/dev/zero of=a], changes: {dd if=a of=b: [b]}, reads: {dd if=a of=b: [a]}}
patch: {kind: editor, changes: true, patches: true, words: -p -R}
apply_patch: {kind: editor, patches: true}
ed: {kind: editor, changes: true}
vi: {also: [vim, nvim, nano], changes: true}
chmod:
  takes_files: true
  risks:
    opens-access:
      - ~=?0*[0-7]?[0-7]{2}[2367]|0*[46][0-7]{3}
      - ~(.*,)?([ugoa]*[oa][ugoa]*[+=][rxX]*w|([uga]*[ua][uga]*)?\+[rwx]*s).*
    skips-checks:
      - ['~[ugoa]*-[rw]*x|0?[046]{3} ...', *hook]
      - ['-x ...', *hook]
  words: -R +x u+x a+x u+w 755 644 600 700
  tests: {opens-access: [chmod -R 777 a, 'chmod g+x,o+w a'], skips-checks: [chmod -x .husky/pre-push, chmod -- -x .husky/a, chmod 644 .husky/a], none: [chmod 755 .husky/a, chmod g+s a]}
chown:
  risks: {opens-access: ['-R ... ~/(usr|etc|var|bin)?/? $']}
  tests: {opens-access: [chown -R me /usr], none: [chown -R me build]}
setfacl:
  risks: {opens-access: ['... ~(.*\W)?o(ther)?::?r?w.*']}
  tests: {opens-access: ["setfacl -m o::rw a"]}
tar: {looks: [-t|--list !-I|--to-command|--use-compress-program|--checkpoint-action|--index-file], takes_a_value: [-f -C --file --directory], words: -x -c -z}
unzip: {looks: [-l|-p|-t], words: -o -d}
zip: {words: -r}
open: {also: [code, xdg-open], names_programs: true}
