#!/bin/sh
# Some a's, then as many b's, then as many c's; at least one of each.
#   gi query 'parallel(LLL) | ttt' --teacher 'sh abc.sh' --alphabet a,b,c
while read -r word; do
    a=a b=b c=c
    while [ $((3 * ${#a})) -lt ${#word} ]; do a=${a}a b=${b}b c=${c}c; done
    if [ "$word" = "$a$b$c" ]; then echo 1; else echo 0; fi
done
