import { workflow, triggers, ai, discord, feeds, veo } from "./heddle.sdk";

export default workflow({
  name: "Turn the top headline into a video",
  description: "Each morning, the top news headline becomes a sentence, then a video clip, posted to Discord.",
  trigger: triggers.schedule({ cron: "0 9 * * *", timeZone: "UTC" }),
  async run(trigger) {
    const news = await feeds.headlines({});
    // Describe it in one sentence
    const scene = await ai.write({
      prompt: "Describe this news story in one vivid sentence, as a scene for a short video. Show no real people.",
      input: `${news.top.title}. ${news.top.summary}`,
    });
    const clip = await veo.generateVideo({ prompt: scene.text });
    await discord.postMessage({ text: `**${news.top.title}**\n${scene.text}\n${clip.url}` });
  },
});
