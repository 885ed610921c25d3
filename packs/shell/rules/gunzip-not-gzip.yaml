format: 2
id: gunzip-not-gzip
tags: [restates-error]
when:
  trigger: a file that is named .gz is not gzip
  command:
    - gunzip
    - gzip
    - zcat
  output: 'gzip: {file}: not in gzip format'
do:
  directive: 'See `head -c 200 FILE | od -c`: PK is zip, BZh bzip2 and 7zXZ xz. Text is an error page, a Git LFS pointer, or data that is unpacked already.'
