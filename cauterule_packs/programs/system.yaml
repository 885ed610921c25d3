# Processes, disks, users, system packages and the network.
ps: {also: [printenv, uptime, free, sw_vers, arch, netstat, getconf, locale], looks: true, words: aux -e -p -o}
pgrep: {looks: true, answers: true, names_programs: true}
lsof: {looks: true, answers: true, words: -i -t -P -n}
journalctl: {also: [dmesg], shows: true}
pkill: {also: [killall], names_programs: true, stops_processes: true}
fuser: {stops_processes: [-k]}
kill:
  stops_processes: true
  risks: {destroys-data: ["-1 $"]}
  tests: {destroys-data: [kill -9 -1, kill -KILL -1], none: [kill -1 123]}
mkfs:
  also: [mke2fs, wipefs, blkdiscard, lvremove, vgremove, pvremove, shutdown, reboot, poweroff]
  risks: {destroys-data: [""]}
  tests: {destroys-data: [wipefs -a /dev/sdb, mkfs.xfs /dev/sdb], none: [lvremove --help]}
parted:
  also: [sgdisk, sfdisk]
  risks: {destroys-data: [... mklabel|rm, --zap|--zap-all|-z|-Z|--delete]}
  tests: {destroys-data: [parted /dev/sdb mklabel gpt, sgdisk -Z /dev/sdb], none: [parted -l]}
zfs:
  also: [zpool]
  risks: {destroys-data: [destroy !-n, rollback]}
  tests: {destroys-data: [zfs destroy tank/home, zfs rollback tank@old], none: [zfs list]}
btrfs:
  risks: {destroys-data: [sub* del*]}
  tests: {destroys-data: [btrfs subvolume delete /data]}
diskutil:
  risks: {destroys-data: [erase*|zeroDisk|partitionDisk, apfs delete*|erase*]}
  tests: {destroys-data: [diskutil eraseDisk APFS x disk2], none: [diskutil list]}
tmutil:
  risks: {destroys-data: [delete]}
  tests: {destroys-data: [tmutil delete -d /Volumes/b -t 2026]}
userdel:
  also: [deluser]
  risks: {destroys-data: [-r|--remove*]}
  tests: {destroys-data: [userdel -fr sam], none: [userdel sam]}
crontab:
  looks: [-l]
  takes_a_value: [-u]
  risks: {destroys-data: [-r, "~[^-].*"]}  # a file replaces the whole table
  tests: {destroys-data: [crontab -r, crontab jobs.txt], none: [crontab -u me -l]}
trash-empty:
  risks: {destroys-data: [""]}
  tests: {destroys-data: [trash-empty]}
security:
  risks: {destroys-data: [delete-*]}
  tests: {destroys-data: [security delete-keychain login.keychain]}
gpg: {service: true, credentials: ['\.gnupg\b'], tests: {destroys-data: [gpg --delete-secret-keys me]}}
setenforce:
  also: [ufw]
  risks: {skips-checks: [0|Permissive|permissive|disable]}
  tests: {skips-checks: [setenforce 0, ufw disable]}
systemctl: {looks: [status|is-active|is-enabled|show|cat|list-*], words: start stop restart enable disable daemon-reload --user}
ip: {also: [defaults, launchctl, pm2, dpkg, nmcli, iptables], tests: {none: [ip route delete default, defaults delete org.example.Tool, pm2 delete app]}}
apt: {also: [apt-get], takes_a_value: [-o -c -t], words: upgrade purge --no-install-recommends}
apk: {also: [dnf, yum, pacman]}
brew: {risks: {destroys-data: [--zap]}, tests: {destroys-data: [brew uninstall --zap a]}, looks: [list|info|--prefix, --prefix], words: upgrade uninstall services link --cask}

curl:
  downloads: true
  uploads: [-T|--upload-file]
  takes_a_value: [-A -b -c -C -d -D -e -E -F -H -K -m -o -P -Q -r -t -T -u -U -w -x -X -y -Y -z --request --output]
  writes_to: [-o, --output]
  risks: {skips-tls: [-k|--proxy-insecure]}
  variables: {skips-tls: [curl_ca_bundle=]}
  credentials: ['\.netrc\b']
  words: -s -S -L -I -i -O --fail --location --header --data --max-time --retry
  tests:
    skips-tls: ["curl -sk https://example.com"]
    destroys-data: ["curl -X DELETE https://example.com/projects/1", "curl -XPOST localhost:9200/logs/_delete_by_query"]
    none: ["curl -X DELETE localhost:3000/items/1"]
    changes: {"curl -sSo a.zip https://example.com": [a.zip]}
    reads: {curl -d @body.json localhost: [body.json]}
wget: {downloads: true, uploads: [--post-file|--body-file], takes_a_value: [-O -o -P -U -e -a -i -t -T -w --output-document], writes_to: [-O, --output-document]}
http:
  also: [https, xh]
  downloads: true
  sends_input: true
  tests: {destroys-data: ["http DELETE :9200/logs", xh delete example.com/a/1], none: ["http DELETE :8000/items/1"]}
aria2c: {also: [iwr, irm, fetch], downloads: true}
nc: {also: [ncat, netcat], downloads: true, sends_input: true, uploads: [-e|-c|--exec], words: -z}
socat: {also: [telnet, ftp, sftp, mail, mailx, sendmail, mutt], sends_input: true, uploads: ['... ~(?i)(exec|file|open):.*']}
ssh:
  sends_input: true
  runs_elsewhere: true
  takes_a_script: true
  takes_a_value: [-o -i -p -l -F -J -L -R -D]
  credentials: ['\.ssh(/?$|/\*)', '\bid_(rsa|dsa|ecdsa|ed25519)(?!\S*\.pub)\b']
  words: -T -A -N
scp: {copies: true, uploads: ['* ... ~[\w.@-]+:.* $'], takes_a_value: [-o -i -P -F], words: -r}
dig: {also: [nslookup, host, ping], looks: true, looks_up_hosts: true}
openssl: {one_dash: true, decodes: [-d], sends_input: [s_client]}
ffmpeg: {one_dash: true}
