#!/bin/sh
# Tomita's seven regular languages over 0 and 1. The argument says which.
#   gi query ttt --teacher 'sh tomita.sh 3' --alphabet 0,1

count() {
    zeros=0 ones=0 rest=$word
    while [ -n "$rest" ]; do
        case $rest in 0*) zeros=$((zeros + 1)) ;; *) ones=$((ones + 1)) ;; esac
        rest=${rest#?}
    done
}

# 1*
tomita1() { case $word in *0*) return 1 ;; esac; }

# (10)*
tomita2() { case $word in 0* | *1 | *00* | *11*) return 1 ;; esac; }

# No run of 1s of odd length is directly followed by a run of 0s of odd length.
tomita3() {
    rest=$word
    while :; do
        rest=${rest#"${rest%%1*}"}
        [ -z "$rest" ] && return 0
        ones=${rest%%0*}
        rest=${rest#"$ones"}
        zeros=${rest%%1*}
        [ $((${#ones} * ${#zeros} % 2)) = 1 ] && return 1
    done
}

# No 000.
tomita4() { case $word in *000*) return 1 ;; esac; }

# Even numbers of 0s and of 1s.
tomita5() { count; [ $((zeros % 2 + ones % 2)) = 0 ]; }

# The numbers of 0s and of 1s differ by a multiple of 3.
tomita6() { count; [ $(((zeros - ones) % 3)) = 0 ]; }

# 0*1*0*1*
tomita7() { case $word in *1*0*1*0*) return 1 ;; esac; }

case $1 in [1-7]) ;; *) echo "usage: tomita.sh NUMBER, from 1 to 7" >&2; exit 2 ;; esac
while read -r word; do
    [ "$word" = ε ] && word=
    if "tomita$1"; then echo 1; else echo 0; fi
done
