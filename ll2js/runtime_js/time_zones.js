// Time zones for which the program's own file system has no TZif file. A null zone is the host's.

var zoneFormats = {};
var zoneAbbreviations = {};

// Node's host usually has the exact data. The pattern admits only names below the zone directory.
function __ll2js_read_zone_file(zone, pointer, size) {
  try {
    var name = zone ? UTF8ToString(zone) : Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (!/^\w[\w/+-]*$/.test(name)) return 0;
    var bytes = getNodeModule("fs").readFileSync("/usr/share/zoneinfo/" + name);
    HEAPU8.set(bytes.subarray(0, size), pointer);
    return bytes.length;
  } catch (error) {
    return 0;
  }
}

// Returns the parts of the local time by their type. `nameStyle` chooses the form of `timeZoneName`.
function getLocalTimeParts(zone, time, locale, nameStyle) {
  var key = [zone, locale, nameStyle];
  var parts = {};
  var format = (zoneFormats[key] =
    zoneFormats[key] ||
    Intl.DateTimeFormat(locale, {
      timeZone: zone,
      timeZoneName: nameStyle,
      hour12: false,
      weekday: "short",
      hour: "numeric",
      minute: "numeric",
      second: "numeric"
    }));
  format.formatToParts(time).forEach(function (part) {
    parts[part.type] = part.value;
  });
  return parts;
}

function hasIntlZones() {
  return typeof Intl == "object" && Intl.DateTimeFormat && Intl.DateTimeFormat.prototype.formatToParts;
}

// In seconds east of UTC. Comparing times of the week avoids the calendar.
function getUtcOffset(zone, time) {
  if (!zone) return Math.round(-60 * new Date(time).getTimezoneOffset());
  var parts = getLocalTimeParts(zone, time, "en-US", "long");
  var daysAfterThursday = "ThuFriSatSunMonTueWed".indexOf(parts.weekday) / 3;
  var local = ((daysAfterThursday * 24 + (parts.hour % 24)) * 60 + +parts.minute) * 60 + +parts.second;
  var difference = local - time / 1e3;
  return difference - 604800 * Math.round(difference / 604800);
}

function isDaylightTime(zone, time, offset) {
  var name = hasIntlZones() ? getLocalTimeParts(zone, time, "en-US", "long").timeZoneName : "";
  if (/Time$/.test(name) && !/^Irish/.test(name)) return /Daylight|Summer/.test(name);
  var date = new Date(time);
  return offset > Math.min(getUtcOffset(zone, date.setUTCMonth(0, 1)), getUtcOffset(zone, date.setUTCMonth(6, 1)));
}

// A locale abbreviates only the zones of its own region. The others get the tz database's numeric form, as +0545.
function findZoneAbbreviation(zone, time, offset) {
  var locales = hasIntlZones() ? "en-US en-GB en-AU en-CA en-IN en-ZA en-HK ja-JP id-ID".split(" ") : [];
  for (var i = 0; i < locales.length; i++) {
    var name = getLocalTimeParts(zone, time, locales[i], "short").timeZoneName;
    if (/^[A-Z]{3,5}$/.test(name)) return name;
  }
  var minutes = Math.floor(Math.abs(offset) / 60);
  var digits = ("" + (10000 + Math.floor(minutes / 60) * 100 + (minutes % 60))).slice(1, minutes % 60 ? 5 : 3);
  return offset ? (offset < 0 ? "-" : "+") + digits : "UTC";
}

function __ll2js_get_zone_period(zonePointer, seconds, period) {
  var zone = UTF8ToString(zonePointer) || undefined;
  if (zone && !hasIntlZones()) return ENOSYS;
  // A Date has a limited range, and the calendar repeats every 400 years.
  var cycle = 146097 * 86400;
  var time = 1e3 * (Math.abs(seconds) > 100 * cycle ? (seconds % cycle) + (seconds < 0 ? -9 : 9) * cycle : seconds);
  try {
    var offset = getUtcOffset(zone, time);
  } catch (error) {
    return EINVAL;
  }
  var isDst = +isDaylightTime(zone, time, offset);
  var key = [zone, offset, isDst];
  zoneAbbreviations[key] = zoneAbbreviations[key] || findZoneAbbreviation(zone, time, offset);
  {{{ makeSetValue('period', 0, 'offset', 'i32') }}};
  {{{ makeSetValue('period', 4, 'isDst', 'i32') }}};
  stringToUTF8(zoneAbbreviations[key], period + 8, 8);
}
