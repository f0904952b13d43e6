#!/bin/sh
# sh infra/server/install.sh DOMAIN: sets roundkeeper up on Debian 12 or later, as root. Run it again to upgrade.
set -eu
umask 022 # The user roundkeeper must be able to run what root installs.

domain="${1:-}"
case "$domain" in
"" | *[!A-Za-z0-9.-]*)
    echo "Give the site's domain in Latin letters (xn--… for .рф), such as: sh $0 igry.example.org" >&2
    exit 2
    ;;
esac

# Older systems have neither Python 3.11 nor Caddy. Debian's testing names no version.
system="$(. /etc/os-release && echo "${ID:-} ${VERSION_ID:-}")"
case "$system" in
"debian " | "debian 1"[2-9] | "debian "[2-9]? | "ubuntu 2"[4-9].* | "ubuntu "[3-9]?.*) ;;
*)
    echo "This system is $system, and the installer needs Debian 12 or later, or Ubuntu 24.04 or later." >&2
    exit 2
    ;;
esac

here="$(cd "$(dirname "$0")" && pwd)"
home=/opt/roundkeeper backups=/var/backups/roundkeeper

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends ca-certificates caddy python3-venv
id roundkeeper >/dev/null 2>&1 || useradd --system --home-dir /var/lib/roundkeeper --shell /usr/sbin/nologin roundkeeper
install -d -m 700 -o roundkeeper -g roundkeeper "$backups"

# An upgrade may change the folder's format, and only a backup leads back. The version in place takes it.
if [ -e /var/lib/roundkeeper/roundkeeper.sqlite3 ] && [ -x "$home/bin/roundkeeper" ]; then
    saved="$backups/before-upgrade-$(date -u +%Y-%m-%dT%H%M%S).backup"
    # A crash and a damaged match have the same exit code, but the file appears only when it is whole.
    runuser -u roundkeeper -- "$home/bin/roundkeeper" backup "$saved" --data /var/lib/roundkeeper || true
    if [ ! -s "$saved" ]; then
        echo "The backup failed, so nothing was upgraded." >&2
        exit 1
    fi
    # The latest 5 are kept: they hold secrets, and erased matches too.
    find "$backups" -maxdepth 1 -name 'before-upgrade-*.backup' | sort -r | tail -n +6 | xargs -r -d '\n' rm --
fi

/usr/bin/python3 -m venv "$home"
# pip would want a hash for the product itself, so it gets the locked versions without theirs.
sed -n 's/ \\$//; /^[a-z]/p' "$here/../locks/product.txt" >"$home/versions.txt"
"$home/bin/pip" install --quiet --constraint "$home/versions.txt" "$here/../..[local]"
install -m 755 "$here/roundkeeper-nightly" "$home/bin/"
ln -sf "$home/bin/roundkeeper" /usr/local/bin/roundkeeper

touch /etc/roundkeeper.env
chmod 600 /etc/roundkeeper.env # It may hold the bot's tokens.
sed -i '/^ROUNDKEEPER_URL=/d' /etc/roundkeeper.env
echo "ROUNDKEEPER_URL=https://$domain" >>/etc/roundkeeper.env
sed "s/igry.example.org/$domain/" "$here/Caddyfile" >"$home/Caddyfile"
install -m 644 --compare --backup=numbered "$home/Caddyfile" /etc/caddy/Caddyfile
install -m 644 "$here"/*.service "$here"/*.timer /etc/systemd/system/

systemctl daemon-reload
systemctl enable --now roundkeeper-backup.timer
systemctl enable roundkeeper caddy
systemctl restart roundkeeper caddy

echo "Open https://$domain/new and enter the operator's token: cat /var/lib/roundkeeper/operator-token"
