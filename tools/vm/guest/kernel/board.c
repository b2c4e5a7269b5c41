/*
 * Gives a PC the parts of a Raspberry Pi that the box looks for: the device tree's model and
 * revision, an SPI port, and with pwm=1 the PWM chip of `dtoverlay=pwm,pin=12,func=4`.
 * The last SPI transfer can be read from /sys/kernel/debug/spi-frame.
 */
#include <linux/debugfs.h>
#include <linux/module.h>
#include <linux/platform_device.h>
#include <linux/proc_fs.h>
#include <linux/pwm.h>
#include <linux/spi/spi.h>

static char *model = "Raspberry Pi 4 Model B Rev 1.4";
static uint revision = 0xc03114;
static bool pwm;
module_param(model, charp, 0);
module_param(revision, uint, 0);
module_param(pwm, bool, 0);

static u8 frame_bytes[4096];
static struct debugfs_blob_wrapper frame = { .data = frame_bytes };

static ssize_t read_property(struct file *file, struct kobject *node, struct bin_attribute *property,
			     char *to, loff_t offset, size_t count)
{
	return memory_read_from_buffer(to, count, &offset, property->private, property->size);
}

static void add_property(struct kobject *node, const char *name, const void *value, size_t size)
{
	struct bin_attribute *property = kzalloc(sizeof(*property), GFP_KERNEL | __GFP_NOFAIL);

	property->attr.name = name;
	property->attr.mode = 0444;
	property->private = kmemdup(value, size, GFP_KERNEL | __GFP_NOFAIL);
	property->size = size;
	property->read = read_property;
	WARN_ON(sysfs_create_bin_file(node, property));
}

static void add_number(struct kobject *node, const char *name, u32 number)
{
	__be32 cell = cpu_to_be32(number);

	add_property(node, name, &cell, sizeof(cell));
}

static int keep_frame(struct spi_controller *port, struct spi_device *device,
		      struct spi_transfer *transfer)
{
	if (transfer->tx_buf) {
		frame.size = min_t(size_t, transfer->len, sizeof(frame_bytes));
		memcpy(frame_bytes, transfer->tx_buf, frame.size);
	}
	return 0;
}

static int add_spi(void)
{
	/* spidev binds only to the names of real parts. */
	struct spi_board_info strip = { .modalias = "dh2228fv", .max_speed_hz = 125000000 };
	struct platform_device *parent = platform_device_register_simple("fe204000.spi", -1, NULL, 0);
	struct spi_controller *port = spi_alloc_host(&parent->dev, 0);

	port->bus_num = 0;
	port->num_chipselect = 1;
	port->mode_bits = SPI_CPOL | SPI_CPHA;
	port->transfer_one = keep_frame;
	debugfs_create_blob("spi-frame", 0400, NULL, &frame);
	return spi_register_controller(port) ?: spi_new_device(port, &strip) ? 0 : -ENODEV;
}

/* The kernel's pwm_apply trace event is all the output that the rig needs. */
static int apply_pwm(struct pwm_chip *chip, struct pwm_device *channel, const struct pwm_state *state)
{
	return 0;
}

static const struct pwm_ops pwm_ops = { .apply = apply_pwm };

static int add_pwm(struct kobject *tree)
{
	struct kobject *soc = kobject_create_and_add("soc", tree);
	struct kobject *node = kobject_create_and_add("pwm@7e20c000", soc);
	struct kobject *gpio = kobject_create_and_add("gpio@7e200000", soc);
	struct kobject *pins = kobject_create_and_add("pwm_pins", gpio);
	struct platform_device *parent = platform_device_register_simple("fe20c000.pwm", -1, NULL, 0);
	struct pwm_chip *chip = pwmchip_alloc(&parent->dev, 2, 0);
	const u32 phandle = 0xf1;

	add_number(pins, "phandle", phandle);
	add_number(pins, "brcm,pins", 12);
	add_number(node, "pinctrl-0", phandle);
	chip->ops = &pwm_ops;
	return sysfs_create_link(&parent->dev.kobj, node, "of_node") ?: pwmchip_add(chip);
}

/* It is loaded once for each boot, so nothing is ever freed. */
static int __init add_board(void)
{
	struct kobject *tree;

	/* The ARM guest has a device tree already, which board.sh covers with a Pi's. */
	if (IS_ENABLED(CONFIG_ARM64))
		return add_spi();
	tree = kobject_create_and_add("base", kobject_create_and_add("devicetree", firmware_kobj));
	add_property(tree, "model", model, strlen(model) + 1);
	add_number(kobject_create_and_add("system", tree), "linux,revision", revision);
	proc_symlink("device-tree", NULL, "/sys/firmware/devicetree/base");
	return add_spi() ?: pwm ? add_pwm(tree) : 0;
}
module_init(add_board);

MODULE_DESCRIPTION("A stand-in for a Raspberry Pi's board");
MODULE_LICENSE("GPL");
