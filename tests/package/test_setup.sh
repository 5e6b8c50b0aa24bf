#!/usr/bin/env bash
# app/run and tests/run, around a project of one file, with a pretended dpkg and apt.
set -euo pipefail
[[ -e /etc/debian_version ]] || exit 77
checkout=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO"; cat "$work/said"' ERR
cd "$work"

mkdir -p bin "a project"/{app,tests/{fuzz,support}}
ln -s /bin/true "a project/tests/fuzz/run"
cp "$checkout"/app/{run,setup.sh} "a project/app"
cp "$checkout/tests/run" "a project/tests"
cp "$checkout"/tests/support/{tally,tap}.py "a project/tests/support"
cat >"a project/tests/support/cases.py" <<'END'
import os, sys, unittest, tap
class Mixed(unittest.TestCase):
    def test_passes(self): os.system("echo ok, but no case")
    def test_skips(self): self.skipTest("on two\nlines")
    def test_skips_a_part(self):
        with self.subTest("#1"): self.skipTest("a part")
class Failing(unittest.TestCase):
    def test_fails(self): self.fail()
    def test_raises(self): raise OSError
    def test_fails_a_part(self):
        with self.subTest("# TODO"): self.fail()
class Crashing(unittest.TestCase):
    def test_1(self): pass
    def test_2(self): os._exit(1)
if sys.argv[1] == "Absent": tap.skip_all("not here")
tap.main(sys.argv[1:])
END
cat >"a project/meson.build" <<'END'
project('small', 'c')
subdir('app')
foreach status : ['0', '0', '77', '1']
  test('exit ' + status, find_program('sh'), args: ['-c', 'exit ' + status], suite: 's' + status)
endforeach
foreach name : ['Mixed', 'Failing', 'Crashing', 'Absent']
  test(name, find_program('python3'), args: [files('tests/support/cases.py'), name],
    protocol: 'tap', suite: 'scripts')
endforeach
END
echo "option('tests', type: 'feature')" >"a project/meson_options.txt"
echo "executable('kinlamp', 'main.c')" >"a project/app/meson.build"
cat >"a project/app/main.c" <<'END'
#include <unistd.h>
int main(int argc, char **argv) { return argc > 1 ? execvp(argv[1], argv + 1) : 3; }
END

cat >bin/dpkg-query <<'END'
#!/bin/sh
shift 3
for package; do
    case " $MISSING " in
    *" $package "*) [ "$package" = meson ] && echo "meson config-files" ;;
    *) echo "$package installed" ;;
    esac
done
END
printf '#!/bin/sh\necho "$*" >>"%s/apt"\necho chatter\n[ ! -e "%s/offline" ]\n' "$work" "$work" >bin/apt-get
printf '#!/bin/sh\nexec "$@"\n' >bin/sudo
chmod +x bin/*
export PATH=$work/bin:$PATH MISSING=

# The first run installs only what is missing and needed. Arguments, input and output are untouched.
echo file >"a file"
[[ $(echo input | MISSING="meson libdrm-dev mypy" "a project/app/run" cat "a file" - 2>said) == $'file\ninput' ]]
grep -q 'install .*--no-remove meson libdrm-dev$' apt

# The second says nothing, and passes on the status.
rm apt
status=0
"a project/app/run" &>said || status=$?
[[ $status == 3 && ! -s said && ! -e apt ]]

# A checkout that has moved, and changed, is built again.
mv "a project" moved
sed -i 's/: 3;/: 0;/' moved/app/main.c
moved/app/run 2>said

[[ $(moved/tests/run 2>said | tail -n 1) == "7 passed, 6 failed, 5 skipped" ]]
while read -r name counts; do
    moved/tests/run "$name" &>said || true
    [[ $(tail -n 1 said) == "$counts" ]]
done <<'END'
Mixed 1 passed, 0 failed, 2 skipped
Failing 0 passed, 3 failed, 0 skipped
Crashing 1 passed, 1 failed, 0 skipped
Absent 0 passed, 0 failed, 1 skipped
END
moved/tests/run --suite s0 &>said
[[ $(tail -n 1 said) == "2 passed, 0 failed, 0 skipped" ]]
for wrong in --suite=s1 --suite=none; do
    moved/tests/run $wrong &>said && false
    [[ $(tail -n 1 said) == "0 passed, 1 failed, 0 skipped" ]]
done

touch offline
MISSING=gcc moved/app/run &>said && false
grep -q 'apt-get install gcc$' said
