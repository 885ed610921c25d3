format: 2
id: zip-incomplete
tags: [restates-error]
when:
  trigger: a zip archive is cut short, or is no zip at all
  output:
    - End-of-central-directory signature not found
    - 'BadZipFile: File is not a zip file'
do:
  directive: 'See `head -c 200 FILE | od -c`. If it starts with PK it is cut short: fetch it again. Otherwise it is another format, a Git LFS pointer or an error page.'
