#!/bin/sh
# Palindromes over a and b whose number of a's is divisible by 3.
#   gi query 'psi | control(2) | ttt' --teacher 'sh palindromes.sh' --alphabet a,b
while read -r word; do
    [ "$word" = ε ] && word=
    count=0
    while :; do
        case $word in
            a*a) count=$((count + 2)) ;;
            b*b) ;;
            *) break ;;
        esac
        word=${word#?}
        word=${word%?}
    done
    case $word,$((count % 3)) in
        ,0 | b,0 | a,2) echo 1 ;;
        *) echo 0 ;;
    esac
done
