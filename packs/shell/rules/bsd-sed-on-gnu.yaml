format: 2
id: bsd-sed-on-gnu
when:
  trigger: sed -i '' is the BSD form, and this sed is GNU
  command: sed -i ''
  output:
    - "sed: can't read s"
    - "sed: can't read /{address}/d"
    - "sed: can't read {script}: No such file"
  unless:
    output: "can't read : No such file"
do:
  directive: GNU sed takes the empty word for the script, so the file is unchanged. Drop the `''`; in a script for both systems, write -i.bak. Do not redirect the output onto the file, which empties it.
  instead: sed -i {args}
