examples:
  fires:
    - command: sed -i 's/NIC/DNS/g' File.md
      exit: 1
      output: 'sed: 1: "File.md": invalid command code T'
    - command: sed -i 's/python2/python/' app.py
      exit: 1
      output: 'sed: 1: "app.py": command a expects \ followed by text'
    - command: sed -i 's/a/b/g' test.txt
      exit: 1
      output: "sed: 1: \"test.txt\": undefined label 'est.txt'"
    - command: sed -i 's/a/b/' /etc/dnsmasq.d/accelerated.conf
      exit: 1
      output: 'sed: 1: "/etc/dnsmasq.d/accelera ...": extra characters at the end of d command'
    - command: sed -i 's/a/b/' swish-min.js.new
      exit: 1
      output: 'sed: 1: "swish-min.js.new": unterminated substitute in regular'
  silent:
    - command: sed -i 's/a/b/' nothing.txt
      exit: 2
      output: "sed: can't read nothing.txt: No such file or directory"
