format: 2
id: input-without-terminal
tags: [restates-error]
when:
  trigger: a Python program asks a question, and there is nobody to answer
  output: 'EOFError: EOF when reading a line'
do:
  directive: Look in --help for a flag that skips the question (--noinput, --yes), or pipe in the exact answers with printf. Do not pipe `yes` into a question that you have not read, or edit the prompt out.
