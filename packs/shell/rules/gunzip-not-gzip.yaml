format: 2
id: gunzip-not-gzip
when:
  trigger: a file that is named .gz is not gzip
  command:
    - gunzip
    - gzip
    - zcat
  output: 'gzip: {file}: not in gzip format'
do:
  directive: 'Go by `head -c 200 FILE | od -c`, not by the name: PK is zip, BZh is bzip2 and 7zXZ is xz. Readable text is an error page, a Git LFS pointer, or the data, unpacked already by the download. Do not force it with -f, which unpacks nothing.'
