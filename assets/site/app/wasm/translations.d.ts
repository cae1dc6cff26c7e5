// The build writes translations.js from the language files: each text's translations, by its English.
declare const translations: Record<string, Record<string, string> | undefined>;
export default translations;
