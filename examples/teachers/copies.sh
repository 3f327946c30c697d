#!/bin/sh
# Words of the form ww.
#   gi query 'takada(2) | ttt' --teacher 'sh copies.sh' --alphabet a,b
while read -r word; do
    [ "$word" = ε ] && word=
    half=$word
    while [ $((2 * ${#half})) -gt ${#word} ]; do half=${half%?}; done
    if [ "$word" = "$half$half" ]; then echo 1; else echo 0; fi
done
