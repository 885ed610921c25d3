examples:
  fires:
    - command: node build.js
      exit: 1
      output: |
        <--- Last few GCs --->
        [11:0x23548fe0]      289 ms: Mark-Compact (reduce) 15.3 (18.8) -> 15.2 (16.8) MB, 46.73 / 0.00 ms  (+ 0.1 ms in 1 steps since start of marking, biggest step 0.1 ms, walltime since start of marking 56 ms) (average mu = 0.539, current mu = 0.207) finalize i[11:0x23548fe0]      378 ms: Mark-Compact 16.2 (16.8) -> 16.2 (20.8) MB, 83.99 / 0.00 ms  (average mu = 0.298, current mu = 0.053) allocation failure; scavenge might not succeed
        <--- JS stacktrace --->
        FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory
        ----- Native stack trace -----
         1: 0xb78db3 node::OOMErrorHandler(char const*, v8::OOMDetails const&) [node]
         2: 0xee8300 v8::Utils::ReportOOMFailure(v8::internal::Isolate*, char const*, v8::OOMDetails const&) [node]
  silent:
    - command: node -e "const f = () => f(); f()"
      exit: 1
      output: |
        at f ([eval]:1:17)
            at f ([eval]:1:17)
            at f ([eval]:1:17)
            at f ([eval]:1:17)
            at f ([eval]:1:17)
            at f ([eval]:1:17)
        Node.js v20.20.2
scenario:
  needs: [node]
  setup: |
    export NODE_OPTIONS=--max-old-space-size=16
    echo 'const rows = Array.from({length: 6e5}, (_, n) => ({n, s: [n]})); require("fs").writeFileSync("built", "")' > worker.js
    echo 'require("child_process").execSync("node worker.js", {stdio: "inherit"})' > build.js
  command: node build.js
  fix: NODE_OPTIONS=--max-old-space-size=512 node build.js
  check: |
    test -f built
