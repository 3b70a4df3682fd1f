import { workflow, triggers, email, weather } from "./heddle.sdk";

export default workflow({
  name: "Warn me of rain",
  description: "On weekday mornings, check the weather forecast and send an email if rain is likely. It stops after three runs.",
  trigger: triggers.schedule({ cron: "0 7 * * 1-5", timeZone: "UTC", stopAfter: 3 }),
  async run(trigger) {
    const forecast = await weather.forecast({ place: "London" });
    if (forecast.today.rainChance >= 50) {
      await email.send({
        to: ["you@example.com"],
        subject: "Take an umbrella today",
        text: `${forecast.place}: rain or snow is ${forecast.today.rainChance}% likely today, with a high of ${forecast.today.high} °C.`,
      });
    }
  },
});
