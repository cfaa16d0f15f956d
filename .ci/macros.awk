# Qt defines `emit`, `signals` and `slots` as macros, so no code that a user includes or copies may
# use them as names. Comments, strings and the prose of a Markdown file may.

FNR == 1 { in_code = FILENAME !~ /\.md$/ }

FILENAME ~ /\.md$/ && /^ *```/ {
  in_code = /```cpp/
  next
}

{
  code = $0
  if (in_code) {
    gsub(/"([^"\\]|\\.)*"/, "", code)
    sub(/\/\/.*/, "", code)
    named = code ~ /(^|[^A-Za-z0-9_])(emit|signals|slots)([^A-Za-z0-9_]|$)/
  } else {
    named = code ~ /auto emit|emit\(/
  }
  if (named) {
    print FILENAME ":" FNR ": uses a name that Qt defines as a macro"
    failed = 1
  }
}

END { exit failed }
