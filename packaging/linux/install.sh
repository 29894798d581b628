#!/bin/sh
# Gives this user a menu entry, the file type and the `maquette` command, for the app in this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data" "$HOME/.local/bin"
cp -R "$here/share/." "$data"
ln -sf "$here/maquette" "$HOME/.local/bin/maquette"
{ grep -v ^Exec= "$here/share/applications/maquette.desktop"; printf 'Exec="%s" %%f\n' "$HOME/.local/bin/maquette"; } \
    >"$data/applications/maquette.desktop"
update-mime-database "$data/mime" 2>/dev/null || true
update-desktop-database "$data/applications" 2>/dev/null || true
echo "Maquette is in your menu. Leave this folder where it is."
