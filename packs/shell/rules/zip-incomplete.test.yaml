examples:
  fires:
    - command: unzip part.zip
      exit: 9
      output: |
        Archive:  part.zip
          End-of-central-directory signature not found.  Either this file is not
          a zipfile, or it constitutes one disk of a multi-part archive.  In the
          latter case the central directory and zipfile comment will be found on
          the last disk(s) of this archive.
        unzip:  cannot find zipfile directory in one of part.zip or
                part.zip.zip, and cannot find part.zip.ZIP, period.
    - command: python3 -m zipfile -l part.zip
      exit: 1
      output: 'BadZipFile: File is not a zip file'
  silent:
    - command: unzip nothing.zip
      exit: 9
      output: 'unzip:  cannot find or open nothing.zip, nothing.zip.zip or nothing.zip.ZIP.'
scenario:
  needs: [unzip, tar]
  setup: |
    mkdir out && echo kept > a.txt && tar -czf data.zip a.txt
  command: unzip data.zip -d out
  fix: head -c 200 data.zip | od -c && tar -xf data.zip -C out
  check: |
    grep -x kept out/a.txt
