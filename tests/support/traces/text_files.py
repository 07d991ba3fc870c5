"""CSV and side files as oscilloscopes, spreadsheets and scripts save them."""
import glob
import gzip
import os
import unittest

import numpy as np

from harness import CommandTest, write


def table(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


class RowATrace(CommandTest):
    def setUp(self):
        super().setUp()
        self.samples = self.random.normal(size=(30, 4)).round(4)
        self.plain = table(self.samples)

    def test_forms(self):
        german = table(self.samples, ";").replace(".", ",")
        numbered = [[i, *row] for i, row in enumerate(self.samples)]
        forms = {
            "no last line end": self.plain[:-1],
            "titles": "Capture of 3 May, bench 2\n\nGain,20\ns0,s1,s2,s3\n" + self.plain,
            "semicolons": "sep=;\nA;B;C;D\n" + german,
            "spaces": german.replace(";", "  "),
            "tabs": german.replace(";", "\t"),
            "quoted": table([[f'"{x}"'.replace(".", ",") for x in row] for row in self.samples]),
            "padded": table(self.samples, ", ", ",\r\n,,,,\r\n\r\n"),
            "returns": table(self.samples, end="\r"),
            "mark": "\ufeff" + self.plain,
            "utf-16": ("Spannung in \u00b5V\n" + self.plain).encode("utf-16"),
            "gzip": gzip.compress(self.plain.encode()),
            "pandas": ",0,1,2,3\n" + table(numbered),
            "pandas without index": "0,1,2,3\n" + self.plain,
            "labels": table([["trace a", *row] for row in self.samples]),
        }
        for name, content in forms.items():
            with self.subTest(name):
                write("t.csv", content)
                self.reads("t.csv", self.samples)

    def test_lines_longer_than_a_buffer(self):
        samples = self.random.normal(size=(5, 9000))
        for encoding in "utf-8", "utf-16":
            write("t.csv", table(samples, end="\r\n").encode(encoding))
            self.reads("t.csv", samples)

    def test_fields_in_columns(self):
        texts, groups = self.blocks(30), self.random.integers(0, 2, 30)
        rows = [[bytes(t).hex(), g, *s] for t, g, s in zip(texts, groups, self.samples)]
        write("t.csv", "Plaintext,group,a,b,c,d\n" + table(rows))
        self.reads("t.csv", self.samples, plaintexts=texts, groups=groups)
        write("t.csv", "# pt,group,a,b,c,d\n" + table(rows))
        self.reads("t.csv", self.samples, plaintexts=texts, groups=groups)
        write("t.csv", "in1,kind,a,b,c,d\n" + table(rows))
        self.reads("t.csv --plaintexts @in1 --groups @2", self.samples, plaintexts=texts,
                   groups=groups)

    def test_a_broken_first_row_is_no_title(self):
        for row, cause in ("1", "has 1 column"), (",,,4", "'' in column 1"):
            write("t.csv", f"a,b,c,d\n{row}\n{self.plain}")
            self.refused(["t.csv:2:", cause], "traces", "t.csv")

    def test_bad_rows_are_placed_and_never_skipped(self):
        for line in 1, 2, 17, 30:
            for row, cause in [("1,NaN,2,3", "column 2 is NaN"), ("1,2,x,3", "'x' in column 3"),
                               ("1,,2,3", "'' in column 2"), ("1,2,3", "has 3 columns"),
                               ("1,2,3,4,5", "has 5 columns"), ("#N/A,2,3,4", "A' in column 1"),
                               (",2,3,4", "'' in column 1")]:
                lines = self.plain.splitlines()
                lines[line - 1] = row
                write("t.csv", "\n".join(lines))
                with self.subTest(line=line, row=row):
                    self.refused([f"t.csv:{line}:", cause], "traces", "t.csv")

    def test_other_bad_files(self):
        for content, cause in [("a,b\n", "no rows of values"), (b"1,2\n\0\1", "not text"),
                               ("1,5,3\n" * 9 + "1,,3\n" * 99, "t.csv:10: '' in column 2"),
                               ("1.5;2\n1,234;3\n", "decimal mark"),
                               (gzip.compress(self.plain.encode())[:-20], "cut short")]:
            write("t.csv", content)
            self.refused(cause, "traces", "t.csv")


class FileATrace(CommandTest):
    def setUp(self):
        super().setUp()
        self.samples = self.random.normal(size=(12, 50)).round(3)
        os.mkdir("scope")

    def export(self, header, row):
        for number, trace in enumerate(self.samples):
            rows = (row(i, value) + "\r\n" for i, value in enumerate(trace))
            write(f"scope/shot{number}.CSV", header + "".join(rows))

    def test_makes_of_oscilloscope(self):
        settings = ["Record Length,50", "Sample Interval,1e-9", "Source,CH1"] + [","] * 47
        forms = [
            ("X,CH1,\r\nSecond,Volt,\r\n", lambda i, v: f"{i * 2e-8 - 4e-7:e},{v},", ""),
            ("X,CH1,CH2,Start,Increment,\r\nSequence,Volt,Volt,-3e-07,5e-10\r\n",
             lambda i, v: f"{i},0.5,{v},", "--column ch2"),
            ("Model,MSO\r\nVertical Scale,0.1,0.2\r\n\r\nTIME,CH1,CH2\r\n",
             lambda i, v: f"{i}e-9,{v},1", "--column CH1"),
            ("x-axis,1,2\r\nsecond,Volt,Volt\r\n", lambda i, v: f"{i}e-9,7,{v}", "--column 2"),
            ("Zeit;Kanal A\r\n(us);(V)\r\n\r\n", lambda i, v: f"{i / 8};{v}".replace(".", ","), ""),
            ("", lambda i, v: f"{settings[i]},,{i * 1e-9:e},{v},", ""),
            ("", lambda i, v: f"{v}".replace(".", ","), ""),
            ("", lambda i, v: f"0.25,{v}", "--column 2"),
        ]
        for number, (header, row, flags) in enumerate(forms):
            with self.subTest(number):
                self.export(header, row)
                self.reads(f"scope {flags}", self.samples)

    def test_a_shell_pattern_is_put_in_natural_order(self):
        self.export("t,v\n", lambda i, v: f"{i},{v}")
        write("scope/groups.CSV", "0\n1\n" * 6)
        files = " ".join(sorted(glob.glob("scope/*")))
        notes = self.reads(f"--traces {files} --groups scope/groups.CSV", self.samples,
                           groups=[0, 1] * 6)
        self.assertIn("shot0.CSV, scope/shot1.CSV ... scope/shot11.CSV", notes)

    def test_doubt_and_damage(self):
        self.export("Time,A,B\n", lambda i, v: f"{i},{v},{v}")
        self.refused("--column, from 2 (A), 3 (B)", "traces", "scope")
        self.refused("--column, from", "traces", "scope", "--column", "C")
        write("scope/shot7.CSV", "Time,A,B\n" + "0,1,1\n" * 49)
        self.refused("shot7.CSV has traces of 49", "traces", "scope", "--column", "A")


class SideFiles(CommandTest):
    def setUp(self):
        super().setUp()
        self.samples = np.ones((20, 3))
        np.save("t.npy", self.samples)

    def test_blocks(self):
        texts = self.blocks(20)
        texts[:, 0] = range(20)
        strings = [bytes(text).hex() for text in texts]
        forms = {
            "hex": "\n".join(strings),
            "upper case": "Plaintext\r\n" + "\r\n\r\n".join(strings).upper(),
            "numbers": "\n".join(hex(int(string, 16)) for string in strings),
            "spaces": "\n".join(bytes(text).hex(" ") for text in texts),
            "colons": "\n".join(bytes(text).hex(":") for text in texts),
            "words": "\n".join(bytes(text).hex(" ", 4) for text in texts),
            "prefixed": table([map(hex, text) for text in texts], ", "),
            "decimal": table(texts, ";", ";\r\n"),
            "lists": "\n".join(str(text.tolist()) for text in texts),
            "savetxt": table([[f"{x:.18e}" for x in text] for text in texts], " "),
            "pandas": table([range(16), *texts]),
            "numbered": table(enumerate(strings)),
            "headed": "n,ciphertext,plaintext\n" + table([7, "ab" * 16, s] for s in strings),
            "named bytes": table([[f"b{i}" for i in range(16)], *texts]),
        }
        for name, content in forms.items():
            with self.subTest(name):
                write("p.txt", content)
                self.reads("t.npy --plaintexts p.txt", self.samples, plaintexts=texts)

    def test_groups(self):
        groups = self.random.integers(0, 2, 20)
        for content in [table([groups], "\n"), table([groups]), table([groups * 1.0], "\r\n"),
                        "group\n" + table([["fixed", "Random"][g]] for g in groups),
                        "trace;set\n" + table(enumerate(groups), ";")]:
            with self.subTest(content):
                write("g.txt", content)
                self.reads("t.npy --groups g.txt", self.samples, groups=groups)

    def test_bad_input(self):
        block = "ab" * 16 + "\n"
        for content, cause in [("10 20 30\n" * 20, "could be hex or decimal"),
                               (block * 19, "has 19 plaintexts, but t.npy has 20"),
                               (block * 19 + block[:30], "p.txt:20: this row has 15 bytes"),
                               (block * 5 + block[:31] + "\n" + block * 14, "p.txt:6:"),
                               ("1,2\n" * 19 + "1,256", "p.txt:20: '256'"),
                               ((block[:-1] + "," + block) * 20, "several blocks")]:
            write("p.txt", content)
            self.refused(cause, "traces", "t.npy", "--plaintexts", "p.txt")


unittest.main()
