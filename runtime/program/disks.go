package program

var disks = programs{
	{
		Name: "mkfs mke2fs mkswap mkdosfs mkntfs newfs newfs_apfs newfs_hfs blkdiscard nwipe", Traits: Destructive,
		Does: DestroyData | Severe, Says: "erases the disk", Operands: targets,
		Options: options{{"-t --type -L -n -b -m -O -E -U", Text}}, Example: "mkfs -t ext4 /dev/sdz1 => destroy_data! /dev/sdz1",
	},
	{Name: "wipefs", Operands: targets, Options: options{{"-t --types", Text}}, Modes: programs{
		{
			Name: "-a --all -o --offset", Traits: Destructive, Does: DestroyData | Severe, Says: "erases the disk",
			Example: "wipefs -a /dev/sdz => destroy_data! /dev/sdz",
		},
		{Name: "-n --no-act", Does: DryRun},
	}},
	{
		Name: "fdisk sfdisk cfdisk gdisk sgdisk parted gpt", Traits: Destructive, Does: DestroyData, Says: "changes the partitions of",
		Operands: operands{Target, Text}, Options: options{{"-s --script", 0}}, Example: "fdisk /dev/sdz => destroy_data /dev/sdz",
		Modes: programs{
			{Name: "-l --list -p --print --dump", Does: Nothing | Instead},
			{Name: "print", Does: Nothing | Instead},
			{
				Name: "mklabel mktable mkpart rm resizepart -Z --zap-all -z --zap -o --clear --delete", Does: DestroyData | Severe,
				Says: "erases partitions of", Example: "parted /dev/sdz mklabel gpt => destroy_data! /dev/sdz",
			},
		},
	},
	{
		Name: "mount", Given: ChangeSystem, Operands: subjects,
		Options: options{{"-t --types -o --options", Text}, {"-a --all", Subject}},
		Example: "mount /dev/sdz1 /mnt => change_system mount",
	},
	{
		Name: "umount swapoff fusermount sshfs fsck e2fsck xfs_repair resize2fs xfs_growfs tune2fs growpart partprobe partx " +
			"addpart delpart resizepart blockdev fsfreeze fstrim",
		Does: ChangeSystem, Operands: texts, Example: "umount /mnt => change_system umount",
	},
	{
		Name: "swapon losetup", Given: ChangeSystem, Operands: subjects, Options: options{{"-D --detach-all", Subject}},
		Example: "swapon /dev/sdz2 => change_system swapon",
	},
	{Name: "smartctl dumpe2fs xfs_info lvs vgs pvs lvdisplay vgdisplay pvdisplay lvscan vgscan pvscan", Operands: texts},
	{Name: "badblocks hdparm", Operands: targets, Modes: programs{
		{
			Name: "-w --security-erase --security-erase-enhanced --trim-sector-ranges --write-sector", Does: DestroyData | Severe,
			Says: "erases the disk", Example: "badblocks -w /dev/sdz => destroy_data! /dev/sdz",
		},
	}},
	{Name: "nvme", Operands: texts, Sub: programs{
		{
			Name: "format sanitize delete-ns write write-zeroes", Does: DestroyData | Severe, Says: "erases the disk",
			Operands: targets, Example: "nvme format /dev/nvme9n1 => destroy_data! /dev/nvme9n1",
		},
	}},
	{
		Name: "lvremove vgremove pvremove lvreduce pvcreate", Traits: Destructive, Does: DestroyData | Severe,
		Says: "erases the volume", Operands: targets, Options: options{{"-L --size -l --extents", Text}},
		Example: "lvremove vg0/data => destroy_data! vg0/data",
	},
	{
		Name: "lvcreate lvextend lvresize lvrename lvchange lvconvert vgcreate vgextend vgreduce vgchange vgrename pvmove pvresize",
		Does: ChangeSystem, Operands: texts, Example: "lvcreate -L 1G vg0 => change_system lvcreate",
	},
	{Name: "mdadm", Does: ChangeSystem, Operands: targets, Example: "mdadm --stop /dev/md9 => change_system mdadm", Modes: programs{
		{Name: "-D --detail -E --examine -Q --query", Does: Nothing | Instead},
		{
			Name: "-C --create --zero-superblock", Does: DestroyData | Severe, Says: "erases the disk",
			Example: "mdadm -C /dev/md9 => change_system! mdadm, destroy_data! /dev/md9",
		},
	}},
	{
		Name: "cryptsetup dmsetup", Does: ChangeSystem, Operands: texts,
		Example: "cryptsetup open /dev/sdz1 vault => change_system cryptsetup",
		Sub: programs{
			{Name: "status luksDump isLuks luksUUID ls info table", Does: Nothing, Operands: texts},
			{
				Name: "luksFormat erase luksErase luksKillSlot luksRemoveKey reencrypt remove remove_all wipe_table",
				Does: DestroyData | Severe, Says: "erases the disk", Operands: operands{Target, Text},
				Example: "cryptsetup luksFormat /dev/sdz1 => destroy_data! /dev/sdz1",
			},
		},
	},
	{Name: "zfs zpool", Does: ChangeSystem, Operands: texts, Example: "zfs set atime=off tank => change_system zfs", Sub: programs{
		{Name: "list get status iostat history diff holds version events", Does: Nothing, Operands: texts},
		{
			Name: "destroy labelclear", Traits: Destructive, Does: DestroyData | Severe, Says: "destroys the pool or dataset",
			Operands: targets, Options: options{{"-r -R -f -v", 0}}, Example: "zfs destroy tank/data => destroy_data! tank/data",
			Modes: programs{{Name: "-n", Does: DryRun}},
		},
		{
			Name: "rollback receive recv", Does: DestroyData, Says: "rolls back", Operands: targets,
			Example: "zfs rollback tank/data@monday => destroy_data tank/data@monday",
		},
	}},
	{
		Name: "btrfs", Syntax: Grouped, Does: ChangeSystem, Operands: texts, Example: "btrfs balance start /mnt => change_system btrfs",
		Sub: programs{
			{Name: "list show df du usage status stats get get-default version", Does: Nothing, Operands: texts},
			{
				Name: "delete remove", Does: DestroyData, Operands: targets,
				Example: "btrfs subvolume delete /mnt/data => destroy_data /mnt/data",
			},
		},
	},
	{Name: "ceph rbd rados hdfs hadoop", Syntax: Words, Does: RunUnknown, Operands: texts, Modes: programs{
		{Name: "status health df ls list info tree -s -ls -du -df -cat", Does: Nothing | Instead},
		{
			Name: "delete destroy purge rm rmpool -rm -rmr -expunge -format", Does: DestroyData,
			Example: "hdfs dfs -rm -r /data => destroy_data hdfs, run_unknown hdfs",
		},
	}},

	// Backups.
	{Name: "duplicity", Does: RunUnknown, Operands: texts, Modes: programs{
		{
			Name: "remove-* cleanup", Does: DestroyData, Says: "deletes backups",
			Example: "duplicity remove-older-than 1M s3://backups => destroy_data duplicity, run_unknown duplicity",
		},
	}},
	{Name: "restic borg kopia", Syntax: Shared | Grouped, Options: options{{"-r --repo -p --password-file", Text}}, Sub: programs{
		{Name: looking + " snapshots stats check diff find", Operands: texts},
		{
			Name: "backup create init copy", Traits: Recursive | Stores, Does: Maybe | SendData, Operands: operands{Read | IfExists},
			Example: "restic backup main.go => send_data? restic backup",
		},
		{
			Name: "restore extract", Does: Builds, Options: options{{"-t --target", Write}},
			Example: "restic restore latest -t ~/notes => change_outside ~/notes",
		},
		{
			Name: "forget prune delete remove compact", Does: DestroyData, Says: "deletes backups", Operands: texts,
			Example: "restic forget => destroy_data restic forget",
			Modes:   programs{shortDryRun},
		},
	}},
}
