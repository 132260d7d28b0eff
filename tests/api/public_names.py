"""Prints each struct, field and enumerator of the preprocessed header, as abi.c must name it."""

import re
import sys

text = sys.stdin.read()
for name, body in re.findall(r"typedef struct (nq_\w+) \{(.*?)\} \1;", text, re.DOTALL):
    print(f"SIZE({name},")
    # An inner struct, the parameters of a callback and the length of an array name no field.
    body = re.sub(r"\{.*?\}|(?<=\))\(.*?\)|\[.*?\]", "", body, flags=re.DOTALL)
    for field in re.findall(r"(\w+)\)?\s*[,;]", body):
        if field != "reserved":
            print(f"FIELD({name}, {field},")
for body in re.findall(r"enum \w* ?\{(.*?)\}", text, re.DOTALL):
    for value in re.findall(r"NQ_\w+", body):
        print(f"VALUE({value},")
