/*
 * A Pi's undervoltage sensor, rpi_volt. Writing 1 or 0 to /sys/module/supply/parameters/low sets
 * its alarm, and tells of that as the Pi's own driver does.
 */
#include <linux/hwmon.h>
#include <linux/module.h>
#include <linux/platform_device.h>

static struct device *sensor;
static bool low;

static int set_low(const char *text, const struct kernel_param *parameter)
{
	int error = param_set_bool(text, parameter);

	if (!error && sensor)
		hwmon_notify_event(sensor, hwmon_in, hwmon_in_lcrit_alarm, 0);
	return error;
}

static const struct kernel_param_ops low_ops = { .set = set_low, .get = param_get_bool };
module_param_cb(low, &low_ops, &low, 0644);

static umode_t mode_of(const void *data, enum hwmon_sensor_types type, u32 attribute, int channel)
{
	return 0444;
}

static int read_alarm(struct device *device, enum hwmon_sensor_types type, u32 attribute,
		      int channel, long *value)
{
	*value = low;
	return 0;
}

static const struct hwmon_ops ops = { .is_visible = mode_of, .read = read_alarm };
static const struct hwmon_channel_info *const channels[] = {
	HWMON_CHANNEL_INFO(in, HWMON_I_LCRIT_ALARM), NULL
};
static const struct hwmon_chip_info chip = { .ops = &ops, .info = channels };

static int __init add_sensor(void)
{
	struct platform_device *parent = platform_device_register_simple("supply", -1, NULL, 0);

	if (IS_ERR(parent))
		return PTR_ERR(parent);
	sensor = hwmon_device_register_with_info(&parent->dev, "rpi_volt", NULL, &chip, NULL);
	return PTR_ERR_OR_ZERO(sensor);
}

module_init(add_sensor);
MODULE_DESCRIPTION("A stand-in for a Pi's undervoltage sensor");
MODULE_LICENSE("GPL");
